"""The prover: English to logical form to tableau, and the checker of its proofs."""
