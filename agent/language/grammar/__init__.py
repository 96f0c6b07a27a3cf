"""Reading without a model: normalise, match the lexicon, join phrases, cut clauses, draw conclusions."""
