// Command firmquote is the whole application.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	_ "time/tzdata" // so that an offer's last day does not depend on the machine

	"github.com/alecthomas/kong"

	"firmquote/internal/core/reason"
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run the application, on your PostgreSQL or as a pilot in a folder."`
	Demo    demoCommand    `cmd:"" set:"logLevel=warn" help:"Run it on a private PostgreSQL, with sample data and an account picker."`
	Migrate migrateCommand `cmd:"" help:"Bring the database's schema up to date."`
	Backup  backupCommand  `cmd:"" help:"Write the whole database to a new file, while the server runs or is stopped."`
	Restore restoreCommand `cmd:"" help:"Read a backup into a new pilot folder or an empty database."`
	Verify  verifyCommand  `cmd:"" help:"Check the records, a quote's evidence or an audit pack."`
	Doctor  doctorCommand  `cmd:"" help:"Test the database, sign-in, mail and connectors. It takes the flags of serve."`
	operatorCommands
	Version versionCommand `cmd:"" help:"Print the version."`
}

func newParser(ctx context.Context) *kong.Kong {
	return kong.Must(&commands{}, kong.Name("firmquote"), kong.Description("Quotes whose approvals are of exact terms."),
		kong.DefaultEnvars("FIRMQUOTE"), kong.BindTo(ctx, (*context.Context)(nil)), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}

func main() {
	// Nothing serves a profile of the heap, and sampling for one walks stacks all day.
	runtime.MemProfileRate = 0
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	parser := newParser(ctx)
	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	command, err := parser.Parse(arguments)
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(withoutCode(command.Run()))
}

// stopSignals leaves a hang-up out under nohup, since listening for it would undo that.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// withoutCode leaves a lone refusal's words. It compares texts, because kong joins every error to another.
func withoutCode(err error) error {
	if refusal := reason.Of(err); err != nil && err.Error() == refusal.Error() {
		return errors.New(refusal.Message)
	}
	return err
}
