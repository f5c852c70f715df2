//! One function for each of the designer's questions. They return data and print nothing.
