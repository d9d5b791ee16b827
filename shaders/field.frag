#version 300 es
// A grid that the core computed, such as a loss surface or decision regions: the sign of a value picks the colour, and
// its size the strength. Values are blended before they are coloured, so a boundary stays smooth on a coarse grid.
precision highp float;
uniform sampler2D image;
uniform vec4 negative;
uniform vec4 positive;
in vec2 uv;
out vec4 pixel;

void main() {
  float value = clamp(texture(image, uv).r, -1.0, 1.0);
  vec4 color = value < 0.0 ? negative : positive;
  pixel = vec4(color.rgb, color.a * abs(value));
}
