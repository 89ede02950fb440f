#ifndef voxclass_TileLabeller_h
#define voxclass_TileLabeller_h

#include "features/TileFeatures.h"
#include "model/ModelParts.h"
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
  void
  Predict(const Piece & piece);
  void
  WriteLabels(const Box & tile);
  void
  WriteConfidence(const Box & tile);

  const ModelParts * m_Model;
  const ScanState * m_Scan;
  const Outputs * m_Outputs;
  TileFeatures m_Computer;
  Selection m_Selection;
  Block m_Features;
  Block m_Priors;
  Block m_Scores;
  std::vector<std::int32_t> m_Classes;
  Tally m_Tally;
};
} // namespace voxclass

#endif
