"""What words mean: relations, the LEX grammar, WordNet and their merge."""
