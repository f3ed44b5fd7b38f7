extends RefCounted
## The straight legs between the points of a route.


## The point that begins the first leg within [param reach] metres of a place, or -1.
static func find_near(points: PackedVector3Array, place: Vector3, reach: float) -> int:
	for leg in points.size() - 1:
		var nearest := Geometry3D.get_closest_point_to_segment(place, points[leg], points[leg + 1])
		if nearest.distance_to(place) < reach:
			return leg
	return -1
