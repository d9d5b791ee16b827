#version 300 es
// Dear ImGui's vertices, in device pixels from the top left.
uniform vec2 size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 color;
out vec2 uv;
out vec4 tint;

void main() {
  uv = place;
  tint = color;
  gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);
}
