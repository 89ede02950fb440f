#include "io/dicom/ElementWalk.h"

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr std::uint32_t StorageClass = 0x00020002;
constexpr std::uint32_t TransferSyntax = 0x00020010;
constexpr std::uint32_t PixelData = 0x7FE00010;
constexpr std::uint32_t Item = 0xFFFEE000;
constexpr std::uint32_t ItemEnd = 0xFFFEE00D;
constexpr std::uint32_t SequenceEnd = 0xFFFEE0DD;
constexpr std::int64_t UndefinedLength = 0xFFFFFFFF;
constexpr int DeepestNesting = 64;

bool
IsAmong(const std::string & type, std::string_view types)
{
  for (std::size_t i = 0; i < types.size(); i += 3)
  {
    if (types.substr(i, 2) == type)
    {
      return true;
    }
  }
  return false;
}

class Walker
{
public:
  Walker(std::istream & file, std::int64_t size)
    : m_File(file)
    , m_Size(size)
  {}

  ElementWalk
  Run()
  {
    if (Skip(DicomPreambleBytes); Bytes(4) != "DICM")
    {
      Rewind(0);
    }
    ReadMetaGroup();
    while (m_Walk.sound && !m_Walk.deflated && m_Position < m_Size)
    {
      m_Walk.headerBytes = m_Position;
      const Element element = ReadElement(m_Explicit);
      if (element.tag == PixelData && element.length == UndefinedLength)
      {
        m_Walk.fragments = CountFragments();
        return m_Walk;
      }
      SkipValue(element, m_Explicit, 0);
      if (element.tag == PixelData)
      {
        m_Walk.pixelBytes = element.length;
        return m_Walk;
      }
    }
    if (m_Walk.sound)
    {
      m_Walk.headerBytes = m_Size;
    }
    return m_Walk;
  }

private:
  struct Element
  {
    std::uint32_t tag = 0;
    std::string type;
    std::int64_t length = 0;
  };

  bool
  Fits(std::int64_t count)
  {
    return m_Walk.sound = m_Walk.sound && count <= m_Size - m_Position;
  }

  std::string
  Bytes(std::int64_t count)
  {
    std::string bytes(count, '\0');
    if (Fits(count))
    {
      m_File.read(bytes.data(), count);
    }
    m_Position += count;
    return bytes;
  }

  std::uint32_t
  Number(std::string bytes) const
  {
    if (!m_BigEndian)
    {
      std::reverse(bytes.begin(), bytes.end());
    }
    std::uint32_t number = 0;
    for (const unsigned char byte : bytes)
    {
      number = number << 8 | byte;
    }
    return number;
  }

  void
  Skip(std::int64_t count)
  {
    constexpr std::int64_t buffered = 4096;
    if (Fits(count) && count < buffered)
    {
      m_File.ignore(count);
    }
    else
    {
      m_File.seekg(count, std::ios::cur);
    }
    m_Position += count;
  }

  /** Also forgets a failure beyond that position. */
  void
  Rewind(std::int64_t position)
  {
    m_File.clear();
    m_File.seekg(m_Position = position);
    m_Walk.sound = true;
  }

  std::uint32_t
  ReadTag()
  {
    const std::uint32_t group = Number(Bytes(2));
    return group << 16 | Number(Bytes(2));
  }

  Element
  ReadElement(bool isExplicit)
  {
    const std::uint32_t tag = ReadTag();
    const std::string next = Bytes(4);
    const std::string type = isExplicit && tag < Item ? next.substr(0, 2) : "";
    if (IsAmong(type, "OB OD OF OL OV OW SQ SV UC UN UR UT UV"))
    {
      return { tag, type, Number(Bytes(4)) };
    }
    if (IsAmong(type, "AE AS AT CS DA DS DT FD FL IS LO LT PN SH SL SS ST TM UI UL US"))
    {
      return { tag, type, Number(next.substr(2)) };
    }
    return { tag, "", Number(next) };
  }

  void
  ReadMetaGroup()
  {
    constexpr std::int64_t longestUid = 64;
    std::string syntax;
    std::int64_t start = m_Position;
    Element element = ReadElement(true);
    for (; m_Walk.sound && element.tag >> 16 == 2; start = m_Position, element = ReadElement(true))
    {
      if ((element.tag != StorageClass && element.tag != TransferSyntax) || element.length > longestUid)
      {
        Skip(element.length);
        continue;
      }
      std::string uid = Bytes(element.length);
      uid.erase(uid.find_last_not_of({ " \0", 2 }) + 1);
      (element.tag == StorageClass ? m_Walk.storageClass : syntax) = uid;
    }
    if (!m_Walk.sound)
    {
      return;
    }
    m_BigEndian = syntax == "1.2.840.10008.1.2.2";
    m_Walk.deflated = syntax == "1.2.840.10008.1.2.1.99";
    // Files that misstate their syntax exist, so the first element decides.
    m_Explicit = !element.type.empty();
    Rewind(start);
  }

  /** Not counting the table of offsets that comes first. */
  std::int64_t
  CountFragments()
  {
    std::int64_t items = 0;
    Element element = ReadElement(false);
    for (; m_Walk.sound && element.tag == Item; element = ReadElement(false), ++items)
    {
      Skip(element.length);
    }
    m_Walk.sound = m_Walk.sound && element.tag == SequenceEnd;
    return items - 1;
  }

  /** A sequence that does not say its type shows it by its first item. Private ones are never parsed. */
  bool
  HoldsElements(const Element & element)
  {
    if (element.tag == Item || element.type == "SQ" || element.length == UndefinedLength)
    {
      return true;
    }
    const bool isPublic = (element.tag >> 16) % 2 == 0;
    if (!isPublic || element.tag == PixelData || element.length < 8 ||
        !(element.type.empty() || element.type == "UN") || !Fits(4))
    {
      return false;
    }
    if (m_File.peek() != 0xFE)
    {
      return false;
    }
    const bool isItem = ReadTag() == Item;
    Rewind(m_Position - 4);
    return isItem;
  }

  void
  SkipValue(const Element & element, bool isExplicit, int depth)
  {
    const bool open = element.length == UndefinedLength;
    if (element.tag == PixelData && open)
    {
      CountFragments();
      return;
    }
    if (!HoldsElements(element))
    {
      return Skip(element.length);
    }
    const std::int64_t end = m_Position + element.length;
    const bool innerExplicit = isExplicit && element.type != "UN";
    m_Walk.sound = m_Walk.sound && depth < DeepestNesting && (open || Fits(element.length));
    while (m_Walk.sound && (open || m_Position < end))
    {
      const Element inner = ReadElement(innerExplicit);
      if (inner.tag != ItemEnd && inner.tag != SequenceEnd)
      {
        SkipValue(inner, innerExplicit, depth + 1);
      }
      else if (open)
      {
        return;
      }
    }
  }

  std::istream & m_File;
  std::int64_t m_Size;
  std::int64_t m_Position = 0;
  bool m_BigEndian = false;
  bool m_Explicit = true;
  ElementWalk m_Walk;
};
} // namespace

ElementWalk
WalkElements(std::istream & file, std::int64_t size)
{
  return Walker(file, size).Run();
}
} // namespace voxclass
