"""What the transforms do differently on an unbounded PCollection."""
