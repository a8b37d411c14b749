// The numbers behind the elementary functions. Changing one changes the library's bits.
//
// Each polynomial P is listed from its constant term up. It is the fit of least relative error with
// double coefficients, found by Sollya 8 at 400 bits. For example, `sine_terms` is
//   fpminimax(sin(x), [|3,5,7,9,11,13|], [|D...|], [2^-40; 0.7854], relative, floating, x)
// Each comment gives the form, the interval and the error of the fit.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/real.hpp"

namespace aimstep::detail::elementary {

// For float results.

/// x^2 + linear x + constant
struct Quadratic {
  Real<double> linear;
  Real<double> constant;
};

/// sin(pi x) = x P(x^2); |x| <= 0.501; 2^-43.8. P is split at its roots, which saves two
/// operations.
inline constexpr double half_turn_sine_scale = 0x1.d4d7f91a92a74p-12;
inline constexpr std::array<Quadratic, 3> half_turn_sine_factors{
    {{-0x1.2b77c3d1135adp+2, 0x1.d6eff45068ea6p+1},
     {-0x1.7f8b79ac6b70ep+1, 0x1.1ffdb15580166p+6},
     {-0x1.19641a6a66642p+3, 0x1.a864fa4f81f37p+4}}};

/// acos x = sqrt(1 - x) P(x); 0 <= x <= 1; 2^-39.7
inline constexpr std::array<Real<double>, 13> arccosine_terms{
    0x1.921fb54440fa6p0,  -0x1.b7812ada95ebdp-3, 0x1.6cbe363c63e21p-4, -0x1.a0168d83c50a3p-5,
    0x1.13d617691ecdbp-5, -0x1.8e2a0288ce678p-6, 0x1.2c3f504d0f7f1p-6, -0x1.c244f2b57fc11p-7,
    0x1.37abe3fc9a34dp-7, -0x1.69766ab6d4d37p-8, 0x1.393f1d5ad3c99p-9, -0x1.5c5202c64d45p-11,
    0x1.6d33b645c9841p-14};

/// log2((1 + x) / (1 - x)) = x P(x^2); |x| <= 0.1716; 2^-37.7
inline constexpr std::array<Real<double>, 5> short_log2_terms{
    0x1.71547652bee11p1, 0x1.ec709d12a711ap-1, 0x1.27778008c1bb4p-1, 0x1.a58d78ccb34ebp-2,
    0x1.5ce98af245af8p-2};

/// 2^x = 1 + x P(x); |x| <= 0.5; 2^-34.3
inline constexpr std::array<Real<double>, 7> short_exp2_terms{
    0x1.62e42ff0e1925p-1,  0x1.ebfbe077871dp-3,   0x1.c6b08ac06aae3p-5, 0x1.3b29f39d55bb6p-7,
    0x1.5d8a86003ad25p-10, 0x1.445c83fdf658cp-13, 0x1.fde5fc123dce8p-17};

// For double results.

/// sin x = x + x^3 P(x^2); |x| <= 0.7854; 2^-57.8
inline constexpr std::array<Real<double>, 6> sine_terms{
    -0x1.5555555555548p-3, 0x1.111111110f76p-7,    -0x1.a01a019bf2b7ap-13,
    0x1.71de355fa46d5p-19, -0x1.ae5e54ffce7b7p-26, 0x1.5d8e6226d1ed9p-33};

/// cos x = 1 - x^2 / 2 + x^4 P(x^2); |x| <= 0.7854; 2^-63.9
inline constexpr std::array<Real<double>, 6> cosine_terms{
    0x1.555555555554bp-5,   -0x1.6c16c16c15018p-10, 0x1.a01a019c8f942p-16,
    -0x1.27e4f7f1ee40dp-22, 0x1.1ee9dc126f59fp-29,  -0x1.8fa6a86831e75p-37};

/// asin x = x + x^3 P(x^2); |x| <= 0.5; 2^-55.9
inline constexpr std::array<Real<double>, 12> arcsine_terms{
    0x1.555555555539p-3,  0x1.333333336e80fp-4, 0x1.6db6db427a4f8p-5,  0x1.f1c72c38fb343p-6,
    0x1.6e89f44019769p-6, 0x1.1c6be1a687d83p-6, 0x1.c6fdc1aa99fb6p-7,  0x1.8ec2fca664948p-7,
    0x1.abcf5cd3c582p-8,  0x1.3ff4a993e8f23p-6, -0x1.09d328395e2acp-6, 0x1.056d6c8369ac4p-5};

/// atan x = x + x^3 P(x^2); |x| <= 0.4143; 2^-59.4
inline constexpr std::array<Real<double>, 11> arctangent_terms{
    -0x1.555555555553dp-2, 0x1.999999999585bp-3, -0x1.24924922acb78p-3, 0x1.c71c70e5b84a1p-4,
    -0x1.745cf8d0ca307p-4, 0x1.3b111834164cdp-4, -0x1.10ebad12e1f81p-4, 0x1.df0e9d9067215p-5,
    -0x1.9ccf8630998a5p-5, 0x1.37cd21b89e0cbp-5, -0x1.25570a160cfc4p-6};

/// log2((1 + x) / (1 - x)) = log2_first x + log2_third x^3 + x^5 P(x^2); |x| <= 0.1716; 2^-66.2
inline constexpr std::array<Real<double>, 7> log2_terms{
    0x1.2776c50ef9d23p-1, 0x1.a61762a759ba5p-2, 0x1.484b14217689cp-2, 0x1.0c9a63e1992cap-2,
    0x1.c69f887c71605p-3, 0x1.87b10f6f32cf9p-3, 0x1.85e67ff087317p-3};

/// 2^x = 1 + exp2_first x + exp2_second x^2 + x^3 P(x); |x| <= 0.5001; 2^-63.7
inline constexpr std::array<Real<double>, 10> exp2_terms{
    0x1.c6b08d704a0c6p-5,  0x1.3b2ab6fba4e52p-7,  0x1.5d87fe78a3dc9p-10, 0x1.430912f87c336p-13,
    0x1.ffcbfc6eb26fep-17, 0x1.62c021f1fc36fp-20, 0x1.b524e8fba2761p-24, 0x1.e4d0584408a15p-28,
    0x1.e9f10e19c5b5ep-32, 0x1.c2c6aa1623422p-36};

/// A constant as the nearest double, and the nearest double to what is then left.
struct LongConstant {
  double high;
  double low;
};

inline constexpr LongConstant quarter_turn{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};  // pi / 2
inline constexpr LongConstant log2_first{0x1.71547652b82fep+1, 0x1.777d0ffda0d24p-55};  // 2 / ln 2
inline constexpr LongConstant log2_third{0x1.ec709dc3a03fdp-1,
                                         0x1.d27f05548af0cp-55};  // 2 / (3 ln 2)
inline constexpr LongConstant exp2_first{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};  // ln 2
inline constexpr LongConstant exp2_second{0x1.ebfbdff82c58fp-3,
                                          -0x1.5e43a53e44da3p-57};  // (ln 2)^2 / 2

/// 1 / pi. The first part has 29 bits, so its product with a float is exact.
inline constexpr std::array<Real<double>, 2> inverse_pi_parts{0x1.45f306dp-2,
                                                              0x1.9391054a7f09dp-31};

/// pi / 2. The first two parts have 33 bits, so their products with a 20-bit integer are exact.
inline constexpr std::array<Real<double>, 3> quarter_turn_parts{0x1.921fb544p0, 0x1.0b4611a6p-34,
                                                                0x1.3198a2e037073p-69};

inline constexpr double inverse_pi = 0x1.45f306dc9c883p-2;
inline constexpr double two_over_pi = 0x1.45f306dc9c883p-1;

/// 2 / pi in base 2^32: two words before the point, then enough for the largest double.
inline constexpr std::array<std::uint32_t, 39> two_over_pi_words{
    0x00000000, 0x00000000, 0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
    0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
    0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
    0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046};

}  // namespace aimstep::detail::elementary
