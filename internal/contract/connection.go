package contract

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"

	"tass/classfile/archive"
)

// connection carries messages. Each is a field count, followed by length-prefixed fields.
type connection struct {
	in  io.Reader
	out *bufio.Writer
}

// receiveMessage returns nil once the JVM has exited.
func (p *connection) receiveMessage() (fields [][]byte) {
	var count, length uint32
	if binary.Read(p.in, binary.BigEndian, &count) != nil {
		return nil
	}
	for range count {
		if binary.Read(p.in, binary.BigEndian, &length) != nil || length > archive.MaxFileSize {
			return nil
		}
		field := make([]byte, length)
		if _, err := io.ReadFull(p.in, field); err != nil {
			return nil
		}
		fields = append(fields, field)
	}
	return fields
}

func (p *connection) sendMessage(fields ...[]byte) error {
	message := binary.BigEndian.AppendUint32(nil, uint32(len(fields)))
	for _, field := range fields {
		message = append(binary.BigEndian.AppendUint32(message, uint32(len(field))), field...)
	}
	_, err := p.out.Write(message)
	return cmp.Or(err, p.out.Flush())
}
