package pluginhost

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"rvf/framework/host/config"
)

// discover lists the executables rvf-plugin-NAME in the plugin folders, then on
// PATH. Relative entries of PATH are skipped, for they mean the current folder.
func (h *Host) discover() []*Plugin {
	var found []*Plugin
	search := func(folder, origin string) error {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			name, ok := config.ExecutableName(entry.Name())
			if !ok || slices.ContainsFunc(found, func(p *Plugin) bool { return p.name == name }) {
				continue
			}
			if path, err := exec.LookPath(filepath.Join(folder, entry.Name())); err == nil {
				found = append(found, h.newCommand(config.Plugin{Name: name, Command: []string{path}}, origin))
			}
		}
		return err
	}
	for _, folder := range h.cfg.PluginFolders {
		if err := search(h.cfg.Resolve(folder), "plugin folder"); err != nil {
			h.log.Warn().Err(err).Msg("check plugin_folders")
		}
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(folder) {
			_ = search(folder, "PATH") // PATH often names folders that do not exist
		}
	}
	return found
}
