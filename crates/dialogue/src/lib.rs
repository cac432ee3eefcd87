//! Scripts to stable line IDs and the tables that game engines import.
