// Every tolerance, with its derivation. None decides an exact verdict: a filter only chooses
// between a quick test and the exact one, and a margin only widens a search.
//
// u = 2^-53 is the most that one rounding changes a double, as a fraction of itself.
#ifndef GZ_TOLERANCE_H
#define GZ_TOLERANCE_H

// ---- The range of input

// Within this range every input is a multiple of 2^-152 below 2^100, so a polynomial of degree up
// to six in the inputs neither overflows nor underflows.
#define GZ_LARGEST 1e30
#define GZ_SMALLEST 1e-30
// A posed point is a position plus a turned offset.
#define GZ_LARGEST_POSED 4e30
// This is beyond that, and a float.
#define GZ_BEYOND_ALL 1e31
// From here up, neighbouring doubles are a quarter of a radian apart.
#define GZ_LARGEST_PRECISE_ANGLE 0x1p50

// ---- Filters before exact predicates

// A 2x2 determinant is off by 3.01 u of its two products (exact/cross.h). Above 4 u its sign is
// right, and above 2^-8 its value is right to (3.01 * 256 + 1) u < 9e-14 of itself.
#define GZ_SIGN_IS_SURE 0x1p-51
#define GZ_VALUE_IS_SURE 0x1p-8
// Squares of such values are right to 2e-13, so a difference of squares above 2^-24 of them has the
// true sign and five good digits.
#define GZ_EXCESS_IS_SURE 0x1p-24
// A ray against a circle: with the squared discriminant above 2^-32 of its scale, the root is right
// to 2^-40. A hit 2^-30 from either end of the ray, 2^-60 when squared, is then clear of that end.
#define GZ_DISCRIMINANT_IS_SURE 0x1p-32
#define GZ_ROOT_IS_SURE 0x1p-60
// A ray's t is right to 2e-13, and its hit then to that much of the ray. This is some seventy times
// as much.
#define GZ_CLEAR_OF_END 0x1p-36
// A ray against a capsule's side: with their cross product above this part of its scale, t is right
// to 2^-40 too.
#define GZ_CAPSULE_GRAZE 0x1p-12
// A time of impact near a tangent is a square root of rounding, about 2^-26. Within this much of
// the end of a move, which is far more, an exact test decides.
#define GZ_TIME_IS_SURE 0x1p-10

// The in-circle determinant is off by 10 u of its permanent (Shewchuk). This is 16 u.
#define GZ_CIRCLE_IS_SURE 0x1p-49
// In pairs of doubles, a term goes through three products and five sums, each off by under 16 u^2
// of its operands. This is 1,024 u^2.
#define GZ_WIDE_CIRCLE_IS_SURE 0x1p-96

// The convex kernel is off by GZ_SUPPORT_ERROR of the shapes' extent, and along a near tangent by
// that over the square root of this. A result this far from a tie is clear of both.
#define GZ_VERDICT_IS_SURE 0x1p-24

// ---- Rounding of doubles, as fractions of the largest number that went in

// A product with a rounded constant, as in k * pi / 2: 2 u.
#define GZ_PRODUCT_ERROR 0x1p-52
// A point along a line, start + t * step: 4 u.
#define GZ_POINT_ERROR 0x1p-51
// The corners, centre or size of a shifted box: at most four sums, doubled for safety.
#define GZ_BOX_ERROR 0x1p-50
// A cross product of rounded differences, each up to twice the largest number: 16 u.
#define GZ_CROSS_ERROR 0x1p-49
// A point or length that has been through a unit vector: a dozen roundings, so below 32 u.
#define GZ_LENGTH_ERROR 0x1p-48
// The difference of two such, from support points or projections: 128 u.
#define GZ_SUPPORT_ERROR 0x1p-46
// A direction from such differences: 512 u. An edge shorter than this has no direction of its own.
#define GZ_DIRECTION_ERROR 0x1p-44
// A crossing comes from a quotient of two determinants, each right to 9e-14.
#define GZ_CROSSING_ERROR 0x1p-42
// Times or places that come from two such quotients count as tied within four times that.
#define GZ_TIE 0x1p-40

// ---- Rounding of the floats in box trees

// A float is off by 2^-24 of itself. A distance or a slab takes two of them and a difference.
#define GZ_FLOAT_ERROR 0x1p-22
// A slab's time takes four more roundings, and gives its last three bits to a lane number.
#define GZ_FLOAT_TIME_ERROR 0x1p-19
// Above the least normal float, 1.2e-38. The padding over the speed is above 1, so a ray that does
// not move along an axis stays in its slab with no infinity.
#define GZ_LEAST_FLOAT_PADDING 1e-36
#define GZ_LEAST_FLOAT_SPEED 1e-37

// ---- Curves

// An ellipse touches what is nearer than this fraction of its larger radius, as the manual says.
#define GZ_ELLIPSE_TOLERANCE 1e-9
// A sweep closes in to 2^-14 of that tolerance, which is GZ_DIRECTION_ERROR of the radius.
#define GZ_ELLIPSE_CONVERGENCE 0x1p-14
// Within the tolerance, a tangent runs sqrt(2e-9) < 2^-14 radii. Four times that is sliding along.
#define GZ_ELLIPSE_GRAZE 0x1p-12
// A turning sweep stops this fraction of the smaller shape short: the manual's 1e-9, with room to
// spare.
#define GZ_TURNING_TOLERANCE 0x1p-32
// Bounces nearer to each other than this much of the longest leg are one. A tangent ray meets a
// curve sqrt(u) = 2^-26.5 of its radius from where it should, so nearer ones cannot be told apart.
#define GZ_BOUNCE_SPOT 0x1p-24
// A hit is taken for a joint only while its tolerance is below this part of each piece there. That
// holds for a cast from up to about a billion times their size away. From farther, every hit
// stands.
#define GZ_COARSEST_JOINT 0x1p-20
// A point of a view that is within this part of the eye's coordinates is the eye. Any other has its
// direction right to 2^-12, so putting two in order moves neither by much.
#define GZ_AT_EYE 0x1p-40
// Chords stray from a curve by at most this much of its radius: a pixel in a thousand.
#define GZ_FLATNESS 1e-3

// ---- Polygon operations

// The side of a pixel, over the power of two above the largest coordinate. A point moves by less
// than its diagonal, 1.1e-11 of that coordinate. It is sixteen times GZ_CROSSING_ERROR, so a
// crossing's pixel seldom needs the exact test.
#define GZ_PIXEL 0x1p-38
// The least power of two above GZ_SMALLEST, so that no pixel's centre has to be flushed.
#define GZ_LEAST_PIXEL 0x1p-99
// An arc's last chord may be this fraction longer than the rest, rather than leave a sliver.
#define GZ_CHORD_SLACK 0x1p-20

// ---- Paths

// Obstacles grow by the radius less this much of it, so that a corridor just as wide stays open. It
// is half of the manual's millionth, which leaves the rest for rounding.
#define GZ_PATH_GIVE 0x1p-21
// A circle of 32 tangents stands 1 / cos(pi / 32) - 1 = 0.48% proud of it, and is 0.32% longer.
#define GZ_PATH_TANGENTS 32
#define GZ_PATH_BULGE 0.005
// A way must be shorter by this part to count as shorter. Each leg of it adds about two units in
// the last place, so this covers the rounding of a hundred legs at worst, and equal ways are not
// redone.
#define GZ_PATH_TIE 0x1p-44
// A view is dropped only if it loses by this part of the lengths compared. Its ends come from
// gzCross, which is right to 9e-14, and this leaves a hundred times that.
#define GZ_VIEW_MARGIN 0x1p-36
// An agent within this part of the radius from a corner has reached it. A move leaves it up to the
// manual's millionth away, and this is twice that.
#define GZ_CORNER_REACHED 0x1p-19
// A curved area's chords stray by this part of the spacing, and so change a cost far less than the
// spacing itself does.
#define GZ_BORDER_FLATNESS (1.0 / 64)

// ---- The way out of a concave shape

// Trial moves overshoot by sqrt(u) of the shapes' size: far above rounding, and far below notice.
#define GZ_ESCAPE_MARGIN 0x1p-26
// A depth below 2^-28 of that margin is u / 2 of the size, and so a touch.
#define GZ_ESCAPE_TOUCH 0x1p-28
// Directions closer than a thousandth of a radian count as parallel where a solution divides by
// their sine. The same fraction of the coordinates is the least size that scales a margin.
#define GZ_SMALL_ANGLE 0x1p-10
#define GZ_LEAST_SIZE 0x1p-10
// A ray is cut off this fraction of the coordinates past a shape with no size, so that what is left
// has a direction good to 2^-33.
#define GZ_CLIP_MARGIN 0x1p-20

// ---- Moving

// How deep a body may go before it has entered something, as a fraction of its coordinates: 2,048
// u, which is sixteen times GZ_SUPPORT_ERROR.
#define GZ_SLOP 0x1p-42
// The mover's other distances are multiples of that. Below a quarter of a slop, which is four
// support errors, a depth is only rounding.
// A cast stops within one slop of a face, so the faces within two are those that a body touches.
#define GZ_CONTACT_SLOPS 2
// Thin pieces keep this far apart, so that at the edge of contact they still know their sides.
#define GZ_SKIN_SLOPS 8
// Deeper than two skins, a body did not get there by a cast: it began inside.
#define GZ_INSIDE_SLOPS 16
// Each of the four exits of a move may leave that much. Up to this is only a touch: 1.5e-11 in all.
#define GZ_TOUCH_SLOPS 64
// A probe this long reaches, with 16 times to spare, all that only touches.
#define GZ_PROBE_SLOPS 1024
// Two places, or two motions, are one within this: a few probes, and a billionth of the
// coordinates.
#define GZ_NEAR_SLOPS 4096
// The least scale for a slop, which keeps it well above GZ_SMALLEST.
#define GZ_LEAST_SCALE (0x1p50 * GZ_SMALLEST)
// A face's normal is off by the rounding of its ends over its length. This allows for a face 2^-22
// as long as its coordinates.
#define GZ_NORMAL_ERROR 0x1p-30
// And this for the slope of one 2^-32 as long, or a limit typed with six digits.
#define GZ_SLOPE_ERROR 0x1p-20
// Probes this many margins long tell a surface's direction to a millionth.
#define GZ_PROBE_MARGINS 0x1p20
// The search for room starts at least this many slops away, and widens by 2^31. From 2^-26 of the
// coordinates it gets well past them. A thin body may have no size to go by, and starts at 2^-12.
#define GZ_FIRST_DIG_SLOPS 0x1p16
#define GZ_FIRST_THIN_DIG_SLOPS 0x1p30

// ---- Bodies. These are choices of how a game should feel, in a body's own size or in seconds, so
// that they hold in pixels and in metres.

// A pile of a thousand is stiff at this rate, and soft at half of it.
#define GZ_SUB_STEPS_A_SECOND 480
// A body looks this far beyond its own step, as others may jostle it: a pixel, for one 16 wide.
#define GZ_BODY_MARGIN (1.0 / 16)
// Thin pieces keep this far from other bodies, which is more than a tower of twenty sinks in.
#define GZ_BODY_SKIN (1.0 / 128)
// Bodies that overlap by this much have no nearest way apart worth the name.
#define GZ_SAME_SPOT 0.75
// An overlap that no force made is undone by this many sizes a second.
#define GZ_EASE_SIZES 4
// A body is still if it takes 256 seconds to go its own size, or has less speed than gravity gives
// in 2^-16 seconds.
#define GZ_STILL_SIZES (1.0 / 256)
#define GZ_STILL_SECONDS 0x1p-16
// It stops once it has been still this long, so the top of a throw does not count.
#define GZ_REST_SECONDS 0.25
// A closing speed that gravity gives in this time is no hit. At 900 px/s^2, that is a fall of half
// a pixel.
#define GZ_IMPACT_SECONDS (1.0 / 30)

#endif
