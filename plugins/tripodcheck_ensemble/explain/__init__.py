"""Why a refitted model gives the risks that it does, shown without any real patient."""
