"""The expert's side of a meeting: joining and answering."""
