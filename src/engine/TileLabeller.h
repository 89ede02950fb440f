#ifndef voxclass_TileLabeller_h
#define voxclass_TileLabeller_h

#include "features/TileFeatures.h"
#include "model/ModelParts.h"
#include "spatial/Potts.h"
#include "voxclass/Segmenter.h"

namespace voxclass
{
/** Takes one tile from its inputs to its outputs. Each thread has its own; it keeps references to its arguments. */
class TileLabeller
{
public:
  TileLabeller(const ModelParts & model, const Subject & subject, const ScanState & scan, const Outputs & outputs);

  void
  Label(const Piece & piece, const Box & tile);

  /** Of all its tiles so far. */
  const Tally &
  GetTally() const
  {
    return m_Tally;
  }

private:
  /** Returns how many voxels were left out as not finite. */
  std::int64_t
  Select(const Piece & piece, const Box & box, Selection & selection) const;
  void
  Predict(const Piece & piece, const Selection & selection);

  /** Predicts and smooths with a margin around the tile, then keeps the results for the tile's own voxels. */
  void
  PredictSmoothed(const Piece & piece, const Box & tile);
  void
  WriteCorrected(const Piece & piece, const Box & tile);
  void
  WriteLabels(const Box & tile);
  void
  WriteConfidence(const Box & tile);

  const ModelParts * m_Model;
  const Grid * m_Grid;
  const ScanState * m_Scan;
  const Outputs * m_Outputs;
  TileFeatures m_Computer;
  Potts m_Potts;
  Selection m_Selection;
  Selection m_WithMargin;
  Block m_Features;
  Block m_Priors;
  Block m_Scores;
  Block m_Fractions;
  std::vector<std::int32_t> m_Classes;
  Tally m_Tally;
};
} // namespace voxclass

#endif
