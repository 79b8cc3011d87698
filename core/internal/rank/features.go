// Package rank scores how well a memory fits a query. It is pure arithmetic:
// package index finds the candidates and computes their features.
//
// A score is a logit, the log odds that the memory is the one that the query
// asks for. A logit of 0 is a relevance of 0.5, the default threshold.
package rank

import "math"

// Features describe one pair of a query and a memory.
type Features struct {
	Embedded   bool    // both have a vector
	Similarity float64 // of the vectors: about 0 if unrelated, and 1 for a question and its answer
	BM25       float64 // the sum of idf times TFNorm, over the query's terms that the memory holds

	TotalIDF    float64 // the sum of idf over all the query's terms
	QueryWeight float64 // the sum of the terms' weights before idf: low for a vague query
	NumDocs     float64 // memories in the collection
}

// TFNorm is BM25's factor for a term that occurs count times in a document whose
// length is relativeLength times the average. Without a vector to confirm the
// subject, a repeated term counts for less.
func (f Features) TFNorm(count, relativeLength float64) float64 {
	k1 := 0.5
	if f.Embedded {
		k1 = 1.2
	}
	return count * (k1 + 1) / (count + k1*(1+relativeLength)/2)
}

// IDF is the inverse document frequency, scaled to be 1 for a term in one document
// and near 0 for a term in all. A small collection is padded, since it is too small
// to show that a term is common.
func IDF(docFreq, numDocs float64) float64 {
	const padding = 21
	return math.Log((numDocs+padding)/(max(docFreq, 1)+0.5)) / math.Log((numDocs+padding)/1.5)
}
