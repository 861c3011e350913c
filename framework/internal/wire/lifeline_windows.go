package wire

// FollowHost has nothing to do on Windows, where the host's job object ends its plugins.
func FollowHost() {}
