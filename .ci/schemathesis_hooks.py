"""Lets schemathesis send a pack upload, whose media type it does not know."""

import schemathesis

schemathesis.serializer.alias("application/zip", "application/octet-stream")
