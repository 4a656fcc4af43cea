package stranger

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// object is a JSON object whose members this checker need not know.
type object = map[string]any

func decode[Value any](encoded []byte) (value Value, err error) {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

type entry struct {
	Kind      string `json:"kind"`
	Key       string `json:"key"`
	TakenOver bool   `json:"takenOver"`
	Parts     []struct {
		Name   string `json:"name"`
		Text   string `json:"text"`
		Salt   string `json:"salt"`
		Digest string `json:"digest"`
	} `json:"parts"`
	Checkpoint string   `json:"checkpoint"`
	Position   uint64   `json:"position"`
	Path       [][]byte `json:"path"`
}

// provedRecords checks every proof, and returns each record's fields by its table, a space and its key.
func (all files) provedRecords(chain []string) (map[string]object, error) {
	proved := map[string]object{}
	var erased []string
	for name, content := range all {
		if !strings.HasPrefix(name, "proofs/") {
			continue
		}
		entries, err := decode[[]entry](content)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			table, _, _ := strings.Cut(e.Kind, "/")
			fields, gaps, err := e.fields()
			if err := errors.Join(err, e.checkInclusion(string(all["checkpoints/"+e.Checkpoint+".txt"]), chain)); err != nil {
				return nil, fmt.Errorf("%s %s: %w", table, e.Key, err)
			}
			proved[table+" "+e.Key], erased = fields, append(erased, gaps...)
		}
	}
	for _, part := range erased {
		if proved["erased_parts "+part] == nil {
			return nil, fmt.Errorf("no erasure lists %s", part)
		}
	}
	return proved, checkListed(proved)
}

// checkListed requires that each erasure's own record lists all that was removed in its name.
func checkListed(proved map[string]object) error {
	for id, fields := range proved {
		table, key, _ := strings.Cut(id, " ")
		if table != "erased_parts" && table != "erased_contents" {
			continue
		}
		listed, _ := proved[fmt.Sprint("erasures ", fields["erasure_id"])]["listed"].([]any)
		if !slices.Contains(listed, any(key)) {
			return fmt.Errorf("its erasure does not list %s", id)
		}
	}
	return nil
}

// fields checks each part against its digest, and also returns the keys of those that were erased.
func (e entry) fields() (all object, erased []string, err error) {
	all = object{}
	for i, part := range e.Parts {
		fields, err := decode[object]([]byte(part.Text))
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(all, fields)
		if part.Salt == "" && i > 0 && isEmpty(fields) {
			erased = append(erased, e.Kind+"/"+e.Key+"/"+part.Name)
			continue
		}
		salt, _ := hex.DecodeString(strings.ReplaceAll(part.Salt, "-", ""))
		if len(salt) != 16 || hexHash(append(salt, part.Text...)) != part.Digest {
			return nil, nil, fmt.Errorf("its %s do not match their digest", part.Name)
		}
	}
	return all, erased, nil
}

func isEmpty(fields object) bool {
	for _, value := range fields {
		if encoded, _ := json.Marshal(value); !slices.Contains([]string{`null`, `""`, `[]`}, string(encoded)) {
			return false
		}
	}
	return true
}

func (e entry) checkInclusion(checkpoint string, chain []string) error {
	for _, key := range chain {
		if lines, signed := openNote(checkpoint, key); signed && len(lines) >= 3 {
			size, err := strconv.ParseUint(lines[1], 10, 63)
			if root := e.root(size); err != nil || root == nil || base64.StdEncoding.EncodeToString(root) != lines[2] {
				return errors.New("its path does not lead to the checkpoint")
			}
			return nil
		}
	}
	return errors.New("its checkpoint is not signed")
}

func treeHash(prefix byte, pieces ...[]byte) []byte {
	sum := sha256.Sum256(append([]byte{prefix}, slices.Concat(pieces...)...))
	return sum[:]
}

// root follows the path up from the leaf. It is nil for a path of the wrong length.
func (e entry) root(size uint64) []byte {
	leaf := "firmquote record\n" + e.Kind + "\n" + e.Key + "\n" + map[bool]string{false: "written\n", true: "taken over\n"}[e.TakenOver]
	for _, part := range e.Parts {
		leaf += part.Digest + "\n"
	}
	if e.Position >= size {
		return nil
	}
	hash, path := treeHash(0, []byte(leaf)), e.Path
	for at, last := e.Position, size-1; last > 0; at, last = at/2, last/2 {
		switch {
		case at%2 == 0 && at == last: // it has no sibling on this level
		case len(path) == 0:
			return nil
		case at%2 == 1:
			hash, path = treeHash(1, path[0], hash), path[1:]
		default:
			hash, path = treeHash(1, hash, path[0]), path[1:]
		}
	}
	if len(path) > 0 {
		return nil
	}
	return hash
}
