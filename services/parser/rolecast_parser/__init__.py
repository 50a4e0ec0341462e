"""Sentences, words, lemmas, tags and dependency trees."""
