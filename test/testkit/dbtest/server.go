package dbtest

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"

	"firmquote/internal/platform/postgres"
)

// janitor waits for its input to close, which happens however this process ends: a panic and a timeout skip deferred calls.
const janitor = `read _
[ -f "$2" ] && kill -QUIT "$(head -n 1 "$2")"
tries=0
while [ -f "$2" ] && [ $((tries += 1)) -lt 100 ]; do sleep 0.1; done
rm -rf "$1"`

// held keeps the garbage collector from closing the folder's lock and the janitor's input.
var held struct {
	server *postgres.Server
	input  io.Closer
}

// StartServer starts this process's disposable server and returns its URL. It is removed when the process ends.
func StartServer(ctx context.Context) (string, error) {
	return startServer(ctx, postgres.Options{Disposable: true, Settings: map[string]string{"max_connections": "500"}})
}

// StartDurableServer is StartServer with PostgreSQL's own settings, so every commit waits for the disk.
func StartDurableServer(ctx context.Context) (string, error) {
	return startServer(ctx, postgres.Options{})
}

func startServer(ctx context.Context, options postgres.Options) (string, error) {
	// Not TMPDIR, which under root may be closed to the user that PostgreSQL runs as.
	dir, err := os.MkdirTemp("/tmp", "firmquote-test-")
	if err != nil {
		return "", err
	}
	held.server, err = postgres.Start(ctx, dir, options)
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), "/bin/sh", "-c", janitor, "janitor", dir, held.server.PIDFile())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of Ctrl-C
	if held.input, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", errors.Join(err, held.server.Stop(), os.RemoveAll(dir))
	}
	return held.server.URL("postgres"), nil
}
