package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"strconv"
)

const offlineFile = "offline.js"

//go:embed offline.js
var offlineSource []byte

// offlineWorker is the service worker for exactly these files. Any change in them
// changes it, which is how a browser learns of a new version.
func (s Site) offlineWorker() []byte {
	files := map[string]string{}
	for path, data := range s {
		files[path] = hashes(data)
	}
	files[""] = files["index.html"] // which many hosts redirect to its folder
	delete(files, "index.html")
	delete(files, offlineFile)
	listed, _ := json.Marshal(files) // strings cannot fail
	site, _ := json.Marshal(map[string]any{"version": hash(listed), "files": files})
	return bytes.Replace(offlineSource, []byte(`"SITE"`), strconv.AppendQuoteToASCII(nil, string(site)), 1)
}

// hashes gives two for a .gz, since some hosts have the browser unpack it.
func hashes(data []byte) string {
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return hash(data)
	}
	unpacked, _ := io.ReadAll(packed) // compress made it
	return hash(data) + " " + hash(unpacked)
}

// hash is in the form of Subresource Integrity.
func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
