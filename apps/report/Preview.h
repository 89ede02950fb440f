#ifndef voxclass_report_Preview_h
#define voxclass_report_Preview_h

#include "report/Pictures.h"

namespace voxclass::report
{
/** The volumes of the report's viewer, as text. */
struct EncodedPreview
{
  Lattice lattice;

  /** JPEG mosaics of the slices, `columns` to a row. */
  std::vector<std::string> images;
  int columns = 1;

  /** Deflated: a ClassNumber; a byte of 1 + 20 times the confidence; a byte of 128 + 100 ln(gain). 0 is none. `bias`
   * may be empty. */
  std::string classes;
  std::string confidence;
  std::string bias;

  /** The least and greatest gain of the bias field, but for a hundredth of the voxels at each end. */
  std::optional<Range> gain;

  std::string thumbnail;
};

/** Keeps the results at as many voxels as memory allows, and encodes as many of them as a page has room for. */
class Preview
{
public:
  Preview(const Segmenter & segmenter, const Execution & execution);

  static std::int64_t
  HeldBytes(const Grid & grid, const Execution & execution);

  void
  Add(const Piece & piece, const Execution & execution);

  /** Add() does this itself if the piece has a confidence. Here the piece may be any box. */
  void
  AddConfidence(const Piece & piece, const Execution & execution);

  std::string
  EncodeConfidence(const Lattice & shown) const;

  /** Shows `bounds` and a margin. */
  EncodedPreview
  Encode(const Box & bounds,
         const std::vector<ShownImage> & images,
         const std::vector<ClassInfo> & classes,
         const Execution & execution) const;

private:
  EncodedPreview
  Encode(const Lattice & shown,
         const std::vector<ShownImage> & images,
         const std::vector<ClassInfo> & classes,
         const Execution & execution) const;

  /** The values of a lattice that is part of the kept one. */
  template <typename T>
  std::vector<T>
  Pick(const std::vector<T> & kept, const Lattice & shown) const;

  const Subject & m_Subject;
  Lattice m_Kept;
  std::vector<ClassNumber> m_Classes;
  std::vector<std::uint8_t> m_Confidence;
  std::vector<std::uint8_t> m_Bias;
};
} // namespace voxclass::report

#endif
