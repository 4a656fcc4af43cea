package pilot

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"firmquote/internal/app"
	"firmquote/internal/org/installation"
)

// Serve opens the application on the folder's database and key, making both the first time, and hands it to run.
// If PostgreSQL dies it is started again. If that fails, run's context ends.
func Serve(ctx context.Context, dir string, settings app.Settings, out io.Writer, run func(context.Context, *app.App) error) (err error) {
	if settings, err = withSender(settings); err != nil {
		return err
	}
	if err := app.CheckWithoutDatabase(settings); err != nil {
		return err
	}
	server, err := create(ctx, dir, serverOptions())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	// Only now, since a final backup may have had the folder until a moment ago.
	if err := checkNotMoved(dir); err != nil {
		return err
	}
	settings.DatabaseURL = server.URL(databaseName)
	if err := holdIfCopied(ctx, dir, settings.DatabaseURL); err != nil {
		return err
	}
	a, err := open(ctx, dir, settings)
	if err != nil {
		return err
	}
	defer a.Close()
	fmt.Fprintf(out, "The pilot's data is in %s, and its mail comes from %s.\n", dir, settings.MailFrom)
	fmt.Fprintf(out, "Keep a copy of %s somewhere safe, and run firmquote backup daily.\n", KeyFile(dir))

	running, ctx := errgroup.WithContext(ctx)
	// The database is needed until the last mail in flight has its answer.
	needed, release := context.WithCancel(context.WithoutCancel(ctx))
	running.Go(func() error { return server.KeepRunning(needed) })
	running.Go(func() error {
		defer release()
		return run(ctx, a)
	})
	return running.Wait()
}

func open(ctx context.Context, dir string, settings app.Settings) (*app.App, error) {
	if settings.SecretKey != "" {
		return openWithGivenKey(ctx, dir, settings)
	}
	key, err := folderKey(ctx, dir, settings.DatabaseURL)
	if err != nil {
		return nil, err
	}
	// A new key is on disk before the database is bound to it.
	if err := keepKey(dir, key); err != nil {
		return nil, err
	}
	settings.SecretKey = key
	a, err := app.New(ctx, settings)
	if errors.Is(err, installation.ErrWrongKey) {
		return nil, fmt.Errorf("%s is not the key that this database was used with. Put the right one there. "+
			"If it is lost for good, run firmquote forget-secret-key --data %s", KeyFile(dir), dir)
	}
	return a, err
}

// openWithGivenKey keeps the key only once the database has taken it, so that a wrong one never replaces the right one.
func openWithGivenKey(ctx context.Context, dir string, settings app.Settings) (*app.App, error) {
	a, err := app.New(ctx, settings)
	if err != nil {
		return nil, err
	}
	if err := keepKey(dir, settings.SecretKey); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Doctor is app.Doctor for a pilot. It makes neither a folder nor a key.
func Doctor(ctx context.Context, dir string, settings app.Settings, out io.Writer) error {
	settings, err := withSender(settings)
	if err != nil {
		return err
	}
	found, err := examine(dir)
	if err != nil {
		return err
	}
	if !found {
		return app.DoctorWithoutDatabase(ctx, settings, out)
	}
	if err := checkNotMoved(dir); err != nil {
		return err
	}
	return Visit(ctx, dir, func(databaseURL string) (err error) {
		settings.DatabaseURL = databaseURL
		if settings.SecretKey == "" {
			if settings.SecretKey, err = folderKey(ctx, dir, databaseURL); err != nil {
				return err
			}
		}
		return app.Doctor(ctx, settings, out)
	})
}
