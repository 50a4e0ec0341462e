"""Scores Hindi-English roles, on given trees and from raw text."""
