"""Who believes what about whom: one flat record per frame, as a pure function of a document."""
