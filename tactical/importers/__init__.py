"""Importers: characters and creatures from text, and maps from other programs."""
