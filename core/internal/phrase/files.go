package phrase

import (
	"path"
	"strings"
)

var (
	sourceFile  = Pattern(`\.(go|mod|rs|py|[cm]?[jt]sx?|vue|java|kt|swift|[ch](pp)?|cc|cs|rb|php|sh|sql|proto|s?css|html|md|json|ya?ml|toml|xml|ini|conf|lock|tf|gradle)$`)
	productName = Pattern(`^(?i:node|next|vue|nuxt|three|d3|chart|express|nest)\.js$`)
)

// Files returns the relative paths of the source files that a text names.
func Files(text string) []string {
	var files []string
	for _, name := range Names(text) {
		name = strings.TrimPrefix(name, "@")
		absolute := strings.Contains(text, "/"+name) // Names drops the first slash
		if sourceFile().MatchString(name) && !absolute && !productName().MatchString(name) {
			files = append(files, path.Clean(name))
		}
	}
	return files
}
