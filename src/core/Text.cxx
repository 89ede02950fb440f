#include "voxclass/Text.h"

#include "itkNumberToString.h"
#include "itksys/SystemTools.hxx"

namespace voxclass
{
std::string
LowerCase(std::string_view text)
{
  return itksys::SystemTools::LowerCase(std::string(text));
}

std::string_view
Trimmed(std::string_view text)
{
  for (std::size_t before = 0; before != text.size();)
  {
    before = text.size();
    for (const std::string_view space : { " ", "\t", "\r", "\n", "\xC2\xA0" })
    {
      if (text.substr(0, space.size()) == space)
      {
        text.remove_prefix(space.size());
      }
      if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space)
      {
        text.remove_suffix(space.size());
      }
    }
  }
  return text;
}

std::string
Folded(std::string_view text)
{
  return LowerCase(Trimmed(text));
}

std::string
ShortestText(double number)
{
  return itk::ConvertNumberToString(number);
}
} // namespace voxclass
