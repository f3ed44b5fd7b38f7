extends TestCase
## The checks that every other test relies on.


## Whether equal() reports a failure for these two values.
func is_told_apart(actual: Variant, expected: Variant) -> bool:
	var probe := TestCase.new()
	probe.equal(actual, expected)
	var has_failed := not probe.failures.is_empty()
	probe.free()
	return has_failed


func test_equal_tells_apart_values_that_print_alike() -> void:
	var pairs := [
		[1, "1"],
		[1, 1.0],
		["gold", &"gold"],
		[true, "true"],
		[null, "<null>"],
		[0.1 + 0.2, 0.3],
		[NAN, 0.0],
		[[7], PackedByteArray([7])],
		[[1, [2]], [1, [2.0]]],
		[[1], [1, 2]],
		[{"a": [1]}, {"a": ["1"]}],
		[{"a": 1}, {"b": 1}],
		[{"a": 1}, {"a": 1, "b": 2}],
		[RefCounted.new(), RefCounted.new()],
		[self, null],
	]
	for pair: Array in pairs:
		check(is_told_apart(pair[0], pair[1]) and is_told_apart(pair[1], pair[0]), str(pair))


func test_equal_accepts_the_same_contents() -> void:
	var typed: Array[int] = [1, 2]
	var nobody: Node = null
	check(not is_told_apart([typed, NAN, nobody, self], [[1, 2], NAN, null, self]))
	check(not is_told_apart({"a": 1, "b": [&"c"]}, {"b": [&"c"], "a": 1}))
