"""The claims of a job, and the files that they are saved as."""
