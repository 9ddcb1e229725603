# Splits each operation of the math dialect on vectors into one on each element, which
# imf-lower.mlir then sends to imf. A filter for what mlir-opt prints:
#
#   mlir-opt kernel.mlir | perl imf-scalars.pl
use strict;
use warnings;

my $value = qr/%[\w.\$-]+(?:#\d+)?/;
# A scalable vector has a size in brackets, and no fixed number of elements to split into.
my $vector = qr/vector<((?:\d+x)*)(\w+)>/;

# Each position in a shape such as `2x3x`, as the text of its indices.
sub positions {
    my @positions = ([]);
    for my $size (split /x/, shift) {
        @positions = map { my $head = $_; map { [@$head, $_] } 0 .. $size - 1 } @positions;
    }
    return map { join ', ', @$_ } @positions;
}

while (my $line = <>) {
    my ($indent, $results, $name, $operands, $types, $location) =
        $line =~ /^(\s*)(%[^=]+) = math\.(\w+) (.*?) : ($vector(?:, $vector)?)(.*)$/
        ? ($1, $2, $3, $4, $5, $10) : do { print $line; next };
    my ($shape, @elements) = ($types =~ $vector)[0];
    push @elements, $2 while $types =~ /$vector/g;
    my $given = $name =~ /^is/ ? 'i1' : $elements[0];
    my $whole = "vector<$shape$given>";
    my $count = 0;
    my $fresh = sub { "%imf.$.." . $count++ };
    my $emit = sub {
        my ($operation, @names) = @_;
        print $indent, join(', ', @names), " = $operation$location\n";
        return wantarray ? @names : $names[0];
    };

    my @results = $results =~ /$value/g;
    my $zero = $given =~ /^i/ ? '0' : '0.0';
    my @filled = ($emit->("arith.constant dense<$zero> : $whole", $fresh->())) x @results;
    my @positions = positions($shape);
    for my $at (@positions) {
        my @left = @elements;
        my $scalars = $operands =~ s{($value)}{
            my $element = @left > 1 ? shift @left : $left[0];
            $emit->("vector.extract $1\[$at] : $element from vector<$shape$element>", $fresh->())
        }ger;
        my @parts = $emit->("math.$name $scalars : " . join(', ', @elements), map { $fresh->() } @results);
        for my $i (0 .. $#results) {
            my $into = $at eq $positions[-1] ? $results[$i] : $fresh->();
            $filled[$i] = $emit->("vector.insert $parts[$i], $filled[$i] [$at] : $given into $whole", $into);
        }
    }
}
