package git

import "os"

func lstat(path string) (fileStat, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return fileStat{}, err
	}
	return fileStat{size: info.Size(), modified: info.ModTime()}, nil
}
