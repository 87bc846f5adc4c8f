"""The way to a prover: worker processes, back ends, and tableaux as graphs."""
