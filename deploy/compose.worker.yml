# Workers for another host, whose main host runs compose.hosts.yml.
# docker compose -f deploy/compose.worker.yml up --scale worker=4
name: rolecast-workers

# Compose looks for .env beside its first file. An included file's settings come from the project's root.
include: [{ path: worker.yml, project_directory: .. }]
