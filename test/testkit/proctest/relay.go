package proctest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
)

func (p *Proxy) serve(client net.Conn, network, address string) {
	defer p.drop(client)
	if !p.admit(client) {
		return
	}
	server, err := net.Dial(network, address)
	if err != nil {
		return
	}
	defer server.Close()
	var due atomic.Pointer[cut]
	go func() {
		defer server.Close()
		p.relayRequests(bufio.NewReader(client), bufio.NewWriter(server), &due)
	}()
	for buffer := make([]byte, 32<<10); ; {
		n, err := server.Read(buffer)
		// The client waits for each answer, so what follows a COMMIT is the answer to it.
		if c := due.Load(); c != nil {
			close(c.made)
			return
		}
		if _, failed := client.Write(buffer[:n]); err != nil || failed != nil {
			return
		}
	}
}

func (p *Proxy) relayRequests(client *bufio.Reader, server *bufio.Writer, due *atomic.Pointer[cut]) {
	var marked *cut
	var inTransaction bool
	var message []byte
	for typeSize := 0; ; typeSize = 1 { // only the first message has no type
		var err error
		if message, err = readMessage(client, typeSize, message); err != nil {
			return
		}
		if c := p.armed(); c != nil && bytes.Contains(message, c.marker) {
			if c.atOnce && p.take(c) {
				close(c.made)
				return
			}
			marked = c
		}
		// Outside a transaction, the Sync message that ends a statement commits it.
		commitsAlone := message[0] == 'S' && !inTransaction && marked != nil && len(marked.marker) > 0
		switch {
		case isQuery(message, "commit"), commitsAlone:
			if p.take(marked) {
				due.Store(marked)
			}
			marked, inTransaction = nil, false
		case isQuery(message, "rollback"):
			marked, inTransaction = nil, false
		case message[0] == 'Q' && bytes.HasPrefix(bytes.ToLower(message[5:]), []byte("begin")):
			inTransaction = true
		}
		// Messages that came together go on together, which saves most of the system calls.
		if _, err := server.Write(message); err != nil || client.Buffered() == 0 && server.Flush() != nil {
			return
		}
	}
}

// readMessage reads a type, a length that counts itself, and a body, into a buffer that it may outgrow.
func readMessage(from *bufio.Reader, typeSize int, buffer []byte) ([]byte, error) {
	head, err := from.Peek(typeSize + 4)
	if err != nil {
		return nil, err
	}
	size := typeSize + int(binary.BigEndian.Uint32(head[typeSize:]))
	message := slices.Grow(buffer[:0], size)[:size]
	_, err = io.ReadFull(from, message)
	return message, err
}

func isQuery(message []byte, statement string) bool {
	return message[0] == 'Q' && strings.EqualFold(string(message[5:]), statement+"\x00")
}
