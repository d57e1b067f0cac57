#nullable enable

namespace FpSim
{
    public partial struct Filter
    {
        /// <summary>A filter that by default collides with all layers. One whose fields are left at 0 collides with none.</summary>
        public Filter(uint layers, uint mask = uint.MaxValue, int group = 0) => (Layers, Mask, Group) = (layers, mask, group);
    }
}
