package pluginhost

import "time"

func (h *Host) SetBaseLimit(limit time.Duration) { h.baseLimit = limit }
