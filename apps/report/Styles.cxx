#include "report/Styles.h"

#include "voxclass/Text.h"

namespace voxclass
{
namespace
{
/** Red, green and blue from 0 to 1 for the class at this position, where the user gave none. The first seven are
 * Okabe and Ito's, which colour-blind people can tell apart; later ones repeat them darker and lighter. */
std::array<double, 3>
DefaultColour(std::size_t position)
{
  constexpr std::array<int, 7> hues{ 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442 };
  constexpr std::array<double, 5> shades{ 0, -0.45, 0.55, -0.22, 0.28 };
  const double shade = shades[position / hues.size() % shades.size()];
  std::array<double, 3> colour{};
  for (int part = 0; part < 3; ++part)
  {
    const double value = (hues[position % hues.size()] >> (16 - 8 * part) & 255) / 255.0;
    colour[part] = value + shade * (shade < 0 ? value : 1 - value);
  }
  return colour;
}
} // namespace

std::string
ClassName(Label label, const ClassStyle & style)
{
  return style.name.empty() ? Text("Class ", label) : style.name;
}

void
OverrideStyles(Styles & styles, const Styles & winning)
{
  for (const auto & [label, style] : winning)
  {
    if (!style.name.empty())
    {
      styles[label].name = style.name;
    }
    if (style.colour)
    {
      styles[label].colour = style.colour;
    }
  }
}

Styles
FinalStyles(const Model & model, const Styles & colourTable)
{
  Styles styles;
  for (const ClassInfo & info : model.Info().classes)
  {
    styles[info.label] = { ClassName(info.label, {}), DefaultColour(styles.size()) };
    OverrideStyles(styles, { { info.label, info.style } });
    if (const auto entry = colourTable.find(info.label); entry != colourTable.end())
    {
      OverrideStyles(styles, { *entry });
    }
  }
  return styles;
}
} // namespace voxclass
