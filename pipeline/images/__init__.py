"""Picture files and PDFs: opening them, decoding their pages within the stated limits, and saving pictures."""
