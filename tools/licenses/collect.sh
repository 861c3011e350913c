#!/bin/sh
# Copies the licences of all that is linked into rvf, on any system, into a folder. Run it in the checkout.
set -eu
out=${1:?usage: $0 FOLDER}

# copy FOLDER NAME takes the notices that lie directly in a folder.
copy() {
	for file in "$1"/LICEN[CS]E* "$1"/[Ll]icen[cs]e* "$1"/COPYING* "$1"/NOTICE* "$1"/PATENTS* "$1"/OFL*; do
		case $file in *.go) continue ;; esac
		if [ -f "$file" ]; then
			mkdir -p "$out/$2"
			cat "$file" >"$out/$2/${file##*/}"
		fi
	done
}

# Debian and conda keep Go's own licence outside GOROOT, and golang.org/x/sys has the same one.
copy "$(go list -m -f '{{.Dir}}' golang.org/x/sys)" go

format='{{if and .Module (not .Module.Main)}}{{.Module.Path}} {{.Module.Dir}}
{{.ImportPath}} {{.Dir}}{{end}}'
packages=$(for system in linux darwin windows; do GOOS=$system go list -deps -f "$format" ./cmd/rvf || exit; done)
printf '%s\n' "$packages" | sort -u | while read -r name folder; do
	copy "$folder" "$name"
	case $name in
	golang.org/x/image/font/gofont/*)
		mkdir -p "$out/go-fonts"
		cat "$folder/../ttfs/README" >"$out/go-fonts/LICENSE"
		;;
	esac
	if [ -f "$folder/go.mod" ] && [ ! -d "$out/$name" ]; then
		echo "$0: $name has no licence file" >&2
		exit 1
	fi
done
