//go:build unix

// Package install tests install.sh and .ci/dist-index against a local server. A script stands in
// for the program here, and .ci/check-packages installs the real archive.
package install

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"jiyi/internal/testkit"
)

const platform = runtime.GOOS + "-" + runtime.GOARCH

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// release is a folder of archives, and the server that publishes it.
type release struct{ dir, url string }

// publish makes an archive for each platform, whose program is the shell script given.
func publish(t *testing.T, program string, platforms ...string) release {
	t.Helper()
	r := release{dir: t.TempDir()}
	server := httptest.NewServer(http.FileServer(http.Dir(r.dir)))
	t.Cleanup(server.Close)
	r.url = server.URL
	const pack = `index=$1 url=$2 program=$3; shift 3
		for platform; do
			name=jiyi-1.2.0-rc.1-$platform
			mkdir -p $name/licenses && touch $name/LICENSE $name/libonnxruntime.so
			printf '#!/bin/sh\n%s\n' "$program" >$name/jiyi && chmod +x $name/jiyi
			tar -czf $name.tar.gz $name && rm -r $name
		done
		"$index" . "$url/"`
	cmd := exec.Command("sh", append([]string{"-ec", pack, "sh", testkit.Repo(".ci", "dist-index"), r.url, program}, platforms...)...)
	cmd.Dir = r.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return r
}

func (r release) archive() string { return filepath.Join(r.dir, "jiyi-1.2.0-rc.1-"+platform+".tar.gz") }

// user has a scratch home, and no Go, compiler or npm.
type user struct{ home, path string }

func newUser(t *testing.T, downloader string) user {
	t.Helper()
	if _, err := exec.LookPath(downloader); err != nil {
		t.Skip("needs ", downloader)
	}
	var tools []string
	for name := range strings.FieldsSeq(downloader + " cp cut grep gzip mkdir mktemp mv sha256sum shasum sysctl tar touch tr uname") {
		if path, err := exec.LookPath(name); err == nil {
			tools = append(tools, path)
		}
	}
	return user{home: filepath.Join(t.TempDir(), "我的 home"), path: testkit.BinDir(t, tools...)}
}

// install pipes a release's script into sh.
func (u user) install(t *testing.T, r release, args ...string) (string, error) {
	t.Helper()
	script, err := os.Open(filepath.Join(r.dir, "install.sh"))
	check(t, err)
	defer script.Close()
	cmd := exec.Command("sh", append([]string{"-s", "--"}, args...)...)
	cmd.Stdin, cmd.Env = script, []string{"HOME=" + u.home, "PATH=" + u.path}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (u user) wantFile(t *testing.T, name, content string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(u.home, name)); err != nil || !strings.Contains(string(got), content) {
		t.Errorf("%s holds %q, want %q: %v", name, got, content, err)
	}
}

func TestInstallAndUpgrade(t *testing.T) {
	for _, downloader := range []string{"curl", "wget"} {
		t.Run(downloader, func(t *testing.T) {
			u := newUser(t, downloader)
			for _, build := range []string{"first", "second"} {
				output, err := u.install(t, publish(t, "echo "+build+` ran "$@"`, "aix-ppc64", platform))
				if err != nil || !strings.Contains(output, build+" ran init --yes") || !strings.Contains(output, "to your PATH") {
					t.Fatalf("%v: %s", err, output)
				}
				u.wantFile(t, ".local/bin/jiyi", build)
				u.wantFile(t, ".local/lib/jiyi/libonnxruntime.so", "")
			}
		})
	}
}

func TestInstallFromAFolderIntoAPrefix(t *testing.T) {
	u, r := newUser(t, "curl"), publish(t, `echo ran "$@"`, platform)
	if output, err := u.install(t, r, "--prefix", "~/my tools/", "--no-init", r.dir); err != nil || strings.Contains(output, "ran init") {
		t.Fatalf("%v: %s", err, output)
	}
	u.wantFile(t, "my tools/bin/jiyi", "ran")
}

func TestAFailedInstallKeepsTheOldOne(t *testing.T) {
	u := newUser(t, "curl")
	_, err := u.install(t, publish(t, "echo old", platform))
	check(t, err)

	altered, missing := publish(t, "echo new", platform), publish(t, "echo new", platform)
	check(t, os.Rename(missing.archive(), altered.archive()))
	check(t, os.Truncate(altered.archive(), 4096))
	for says, r := range map[string]release{
		"expected checksum":          altered,
		"cannot be fetched":          missing,
		"no archive for " + platform: publish(t, "echo new", "aix-ppc64"),
		"does not run here":          publish(t, "exit 1", platform),
	} {
		if output, err := u.install(t, r); err == nil || !strings.Contains(output, says) {
			t.Errorf("want a failure with %q, got %v: %s", says, err, output)
		}
		u.wantFile(t, ".local/bin/jiyi", "echo old")
	}
	if left, _ := filepath.Glob(filepath.Join(u.home, ".local/lib/jiyi/.install*")); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}

func TestTheFormulaHasEveryArchive(t *testing.T) {
	r := publish(t, "", "darwin-arm64", "linux-amd64", "linux-arm64")
	formula, err := os.ReadFile(filepath.Join(r.dir, "jiyi.rb"))
	check(t, err)
	checksums, err := os.ReadFile(filepath.Join(r.dir, "checksums.txt"))
	check(t, err)
	wanted := []string{`version "1.2.0-rc.1"`}
	for line := range strings.Lines(string(checksums)) {
		fields := strings.Fields(line)
		wanted = append(wanted, `url "`+r.url+"/"+fields[1]+"\"\n      sha256 \""+fields[0]+`"`)
	}
	for _, want := range wanted {
		if len(wanted) != 4 || !strings.Contains(string(formula), want) {
			t.Errorf("want %s, one of %d, in:\n%s", want, len(wanted), formula)
		}
	}
}
