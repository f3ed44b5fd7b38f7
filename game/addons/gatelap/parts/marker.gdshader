// Opaque, so that nothing transparent, such as a sea, can be drawn over it out of turn.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

// These two are as in marker_frames.gd.
const float MESH_GIRTH = 0.1;
const float GIRTH_OF_GATE = 0.06;
// The limits of a fitted frame's girth, as shares of the screen's height.
const float LEAST_ON_SCREEN = 0.002;
const float MOST_ON_SCREEN = 0.004;
const float LEAST_PIXELS = 0.8;
const float GIRTH_OF_RACER = 0.05;
const float SHARD_OF_RACER = 3.0;

uniform vec3 colour : source_color = vec3(1.0);
// From 0 to 1 while a burst flies apart. Each shard's normal is the way that it goes.
uniform float burst = 0.0;
uniform float reach = 0.0;
// Above 0, the mesh is from marker_frames.gd, and this thickens it.
uniform float weight = 0.0;
// The size of a frame's arrowheads. At 0 it has none.
uniform float pointers = 0.0;
// Keeps the frame thin, and out of the way of the camera and the racer.
uniform bool is_fitted = false;
// A ball around the racer: its global centre and its radius.
uniform vec4 racer = vec4(0.0);
// From global space to one in which the box around the racer reaches from -1 to 1.
uniform mat4 to_racer;

varying float light;

bool is_orthogonal(mat4 projection) {
	return projection[3][3] > 0.5;
}

// From 0 at the camera to 1 well away from it. Both points are in view space.
float clearance_of_camera(vec3 point, vec3 racer_centre) {
	float near = clamp(0.6 * length(racer_centre), racer.w, 6.0 * racer.w);
	return smoothstep(0.5 * near, near, length(point));
}

// Whether a ray meets a box that reaches this far from the origin.
bool meets_box(vec3 from, vec3 along, float half_size) {
	vec3 near = (-half_size * sign(along) - from) / along;
	vec3 far = (half_size * sign(along) - from) / along;
	return max(max(near.x, near.y), max(near.z, 0.0)) <= min(far.x, min(far.y, far.z));
}

// From 0 where a point is in front of the racer to 1 beside it. The vectors are in its box's space.
float clearance_of_racer(vec3 point, vec3 sight, vec3 eye) {
	// A camera inside the racer has no view of it to keep clear.
	if (all(lessThan(abs(eye), vec3(1.0)))) {
		return 1.0;
	}
	vec3 along = mix(sight, vec3(1e-6), lessThan(abs(sight), vec3(1e-6)));
	float share = meets_box(point, along, 1.1) ? 0.0 : 0.35;
	share += meets_box(point, along, 1.3) ? 0.0 : 0.35;
	share += meets_box(point, along, 1.5) ? 0.0 : 0.3;
	return share;
}

void vertex() {
	vec3 size = vec3(
		length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
	vec3 normal = normalize(MODEL_NORMAL_MATRIX * (weight > 0.0 ? NORMAL * size : NORMAL));
	light = reach > 0.0 ? 1.0 : 0.86 + 0.14 * dot(normal, vec3(-0.3, 0.9, 0.3));
	if (weight > 0.0) {
		vec3 offset = vec3(UV, UV2.x);
		vec3 anchor = VERTEX - offset * MESH_GIRTH;
		float girth = GIRTH_OF_GATE * size.z;
		if (is_fitted) {
			float depth = max(-(MODELVIEW_MATRIX * vec4(anchor, 1.0)).z, 0.0);
			float screen = 2.0 / abs(PROJECTION_MATRIX[1][1]);
			screen *= is_orthogonal(PROJECTION_MATRIX) ? 1.0 : depth;
			float least = max(LEAST_ON_SCREEN, LEAST_PIXELS / VIEWPORT_SIZE.y) * screen;
			float by_racer = min(GIRTH_OF_RACER * racer.w, MOST_ON_SCREEN * screen);
			girth = min(girth, max(by_racer, least));
		}
		girth *= UV2.y > 0.5 ? weight * pointers : weight;
		VERTEX = anchor + offset * girth / size;
	} else {
		float shard = 1.0 - burst * burst;
		if (is_fitted && racer.w > 0.0) {
			shard *= min(SHARD_OF_RACER * racer.w / size.x, 1.0);
		}
		VERTEX = VERTEX * shard + NORMAL * reach * (0.8 + UV.x * sqrt(burst));
	}
}

void fragment() {
	ALBEDO = colour * light;
	if (is_fitted && racer.w > 0.0) {
		bool orthogonal = is_orthogonal(PROJECTION_MATRIX);
		mat4 to_box = to_racer * INV_VIEW_MATRIX;
		vec3 sight = mat3(to_box) * (orthogonal ? vec3(0.0, 0.0, -1.0) : VERTEX);
		float share = clearance_of_racer((to_box * vec4(VERTEX, 1.0)).xyz, sight, to_box[3].xyz);
		if (!orthogonal) {
			share *= clearance_of_camera(VERTEX, (VIEW_MATRIX * vec4(racer.xyz, 1.0)).xyz);
		}
		// It fades by dithering, with Jimenez's interleaved gradient noise.
		float noise = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
		if (share <= noise) {
			discard;
		}
	}
}
