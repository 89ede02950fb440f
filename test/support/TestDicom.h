#ifndef voxclass_test_TestDicom_h
#define voxclass_test_TestDicom_h

#include "support/Scratch.h"
#include "support/TestImages.h"

#include <iomanip>

namespace voxclass
{
/** A DICOM data set in explicit little-endian syntax. Tags are written as 0xGGGGEEEE. */
class DicomSet
{
public:
  DicomSet &
  Set(std::uint32_t tag, const std::string & type, std::string value)
  {
    if (value.size() % 2 != 0)
    {
      value += type == "UI" ? '\0' : ' ';
    }
    const bool isLong = type == "OW" || type == "SQ";
    m_Elements[tag] =
      Bytes<std::uint16_t>(tag >> 16) + Bytes<std::uint16_t>(tag) + type +
      (isLong ? Bytes<std::uint16_t>(0) + Bytes<std::uint32_t>(value.size()) : Bytes<std::uint16_t>(value.size())) +
      value;
    return *this;
  }
  DicomSet &
  SetShort(std::uint32_t tag, int value)
  {
    return Set(tag, "US", Bytes<std::uint16_t>(value));
  }
  DicomSet &
  SetNumbers(std::uint32_t tag, const std::vector<double> & numbers)
  {
    std::string text;
    for (const double number : numbers)
    {
      text += Text(text.empty() ? "" : "\\", std::setprecision(9), number);
    }
    return Set(tag, "DS", text);
  }
  DicomSet &
  SetItems(std::uint32_t tag, const std::vector<DicomSet> & items)
  {
    std::string bytes;
    for (const DicomSet & item : items)
    {
      bytes += Bytes<std::uint32_t>(0xE000FFFE) + Bytes<std::uint32_t>(item.Encode().size()) + item.Encode();
    }
    return Set(tag, "SQ", bytes);
  }
  DicomSet &
  Remove(std::uint32_t tag)
  {
    m_Elements.erase(tag);
    return *this;
  }

  std::string
  Encode() const
  {
    std::string bytes;
    for (const auto & element : m_Elements)
    {
      bytes += element.second;
    }
    return bytes;
  }

  std::string
  File(const std::string & storageClass = "1.2.840.10008.5.1.4.1.1.2") const
  {
    DicomSet meta;
    meta.Set(0x00020002, "UI", storageClass).Set(0x00020010, "UI", "1.2.840.10008.1.2.1");
    meta.Set(0x00020000, "UL", Bytes<std::uint32_t>(meta.Encode().size()));
    return std::string(128, '\0') + "DICM" + meta.Encode() +
           DicomSet(*this).Set(0x00080016, "UI", storageClass).Encode();
  }

  template <typename T>
  static std::string
  Bytes(T value)
  {
    return { reinterpret_cast<const char *>(&value), sizeof(value) };
  }

private:
  std::map<std::uint32_t, std::string> m_Elements;
};

/** Makes the slices of a CT series that show `value(point)`. */
struct DicomScanner
{
  int series = 1;
  int columns = 8;
  int rows = 6;
  Point along{ 1, 0, 0 };
  Point down{ 0, 1, 0 };
  std::array<double, 2> spacing{ 0.5, 0.75 };
  std::function<double(const Point &)> value = [](const Point & at) {
    return 500 + 4 * at[0] + 20 * at[1] + 10 * at[2];
  };

  std::string
  Pixels(const Point & position) const
  {
    std::string pixels;
    for (int y = 0; y < rows; ++y)
    {
      for (int x = 0; x < columns; ++x)
      {
        pixels +=
          DicomSet::Bytes<std::int16_t>(std::lround(value(position + x * spacing[0] * along + y * spacing[1] * down)));
      }
    }
    return pixels;
  }

  DicomSet
  Slice(int instance, const Point & position) const
  {
    DicomSet set;
    set.Set(0x00080008, "CS", "ORIGINAL\\PRIMARY\\AXIAL")
      .Set(0x00080018, "UI", Text("2.25.", series, '.', instance))
      .Set(0x00080060, "CS", "CT");
    set.Set(0x0008103e, "LO", Text("Scan ", series))
      .Set(0x00100010, "PN", "SECRET^NAME")
      .Set(0x0020000e, "UI", Text("2.25.", series));
    set.Set(0x00200011, "IS", Text(series))
      .Set(0x00200013, "IS", Text(instance))
      .SetNumbers(0x00200032, { position.begin(), position.end() });
    set.SetNumbers(0x00200037, { along[0], along[1], along[2], down[0], down[1], down[2] })
      .SetNumbers(0x00280030, { spacing[1], spacing[0] });
    set.SetShort(0x00280002, 1)
      .Set(0x00280004, "CS", "MONOCHROME2")
      .SetShort(0x00280010, rows)
      .SetShort(0x00280011, columns);
    return set.SetShort(0x00280100, 16)
      .SetShort(0x00280101, 16)
      .SetShort(0x00280102, 15)
      .SetShort(0x00280103, 1)
      .Set(0x7fe00010, "OW", Pixels(position));
  }

  /** One file at each height, as "<prefix><instance>.dcm". `change` may alter each, and hears its instance number. */
  void
  Write(const Scratch & scratch,
        const std::string & prefix,
        const std::vector<double> & heights,
        const std::function<void(DicomSet &, int)> & change = {}) const
  {
    int instance = 0;
    for (const double height : heights)
    {
      DicomSet set = Slice(++instance, { 0, 0, height });
      if (change)
      {
        change(set, instance);
      }
      scratch.Write(Text(prefix, instance, ".dcm"), set.File());
    }
  }
};
} // namespace voxclass

#endif
