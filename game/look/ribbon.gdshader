// Two strips through the places that something has been. UV.x picks a place, and UV.y an edge.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, depth_draw_never, cull_disabled;

#include "light.gdshaderinc"

const int POINTS = 24;

// Each strip's places, newest first, with the time at which each was laid.
uniform vec4 points[48];
uniform float now;
uniform float seconds;
uniform float width;
uniform float spread;
uniform vec4 colour : source_color;

varying float edge;
varying float alpha;

void vertex() {
	int index = int(UV.x + 0.5);
	int first = index < POINTS ? 0 : POINTS;
	vec3 place = points[index].xyz;
	vec3 along = points[max(index - 1, first)].xyz - points[min(index + 1, first + POINTS - 1)].xyz;
	float share = clamp((now - points[index].w) / seconds, 0.0, 1.0);
	// A strip that spreads is a wake, and lies flat. Any other faces the camera.
	vec3 facing = spread > 0.0 ? vec3(0.0, 1.0, 0.0) : CAMERA_POSITION_WORLD - place;
	vec3 aside = normalize(cross(along, facing) + 0.00001);
	float taper = spread > 0.0 ? 0.35 + share : 1.0 - 0.8 * share;
	place += aside * (UV.y * width * taper + spread * sqrt(share) * (first == 0 ? -1.0 : 1.0));
	VERTEX = (VIEW_MATRIX * vec4(place, 1.0)).xyz;
	edge = UV.y;
	alpha = colour.a * (1.0 - share) * smoothstep(1.0, 3.5, -VERTEX.z);
}

void fragment() {
	ALBEDO = colour.rgb * (spread > 0.0 ? mix(SHADED, SUNLIT, 0.9) : vec3(1.0));
	ALPHA = min(alpha * 1.3, 1.0) * smoothstep(1.0, 0.55, abs(edge));
}
