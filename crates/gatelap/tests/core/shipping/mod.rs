//! Records by course id, top tens and tours.
