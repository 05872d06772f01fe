"""`tripodcheck calculator`: a refitted model as a Streamlit page, beside its validation."""
