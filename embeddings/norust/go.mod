module github.com/daulet/tokenizers

go 1.26.0
