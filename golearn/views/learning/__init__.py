"""Part VI: learning."""
