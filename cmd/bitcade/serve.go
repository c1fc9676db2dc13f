package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"bitcade/internal/frontend/web"
)

// usualAddress stays the same from day to day, because a browser keeps saves and edits by address.
const usualAddress = "127.0.0.1:8055"

type serveCommand struct {
	Programs []string `arg:"" optional:"" name:"program" help:"What the page opens with: a game, a .py, .hex or .go file, or a folder. Each has a board, in radio range of the others."`
	radioFlags
	Addr string `placeholder:"HOST:PORT" help:"Where to listen. By default 127.0.0.1:8055, or a free port if that is taken. Port 0 is any free one."`
}

func (c *serveCommand) Run() error {
	programs, err := c.open(c.Programs)
	if err != nil {
		return err
	} else if len(programs) == 0 && c.Copies > 1 {
		return errors.New("--copies needs a program to copy, as in: bitcade serve main.py --copies 2")
	}
	options := web.Options{Programs: programs, Loss: c.Loss, Firmware: firmwareSource(), Warn: say}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	options.HostName, _, _ = net.SplitHostPort(c.Addr) // "" without the flag
	// Not SIGHUP, so that nohup works.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	announce(listener.Addr().(*net.TCPAddr))
	return web.Serve(ctx, listener, options)
}

func (c *serveCommand) listen() (net.Listener, error) {
	if c.Addr != "" {
		if _, _, err := net.SplitHostPort(c.Addr); err != nil {
			return nil, fmt.Errorf("--addr takes a host and a port, as in %s, not %q", usualAddress, c.Addr)
		}
		return net.Listen("tcp", c.Addr)
	}
	if listener, err := net.Listen("tcp", usualAddress); err == nil {
		return listener, nil
	}
	say(usualAddress + " is in use. The browser keeps other saves and edits for the address below.")
	return net.Listen("tcp", "127.0.0.1:0")
}

func announce(address *net.TCPAddr) {
	show := func(ip net.IP) { result("http://%v/", &net.TCPAddr{IP: ip, Port: address.Port}) }
	if !address.IP.IsUnspecified() {
		show(address.IP)
	} else {
		show(net.IPv4(127, 0, 0, 1))
		own, _ := net.InterfaceAddrs() // without them the first address still works
		for _, a := range own {
			if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				show(network.IP)
			}
		}
	}
	if !address.IP.IsLoopback() {
		say("Anyone who can reach this computer can open the page, and read the programs being served.")
	}
	say("Open this address in a browser. Ctrl-C stops the server.")
}
