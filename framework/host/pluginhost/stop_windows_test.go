package pluginhost_test

func stopSelf() {}
