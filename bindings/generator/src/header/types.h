/// The types that state is made of.
static const FpType FP_BOOL = {FP_TYPE_KIND_BOOL, 1, 0, NULL, NULL};
static const FpType FP_U8 = {FP_TYPE_KIND_UNSIGNED, 1, 0, NULL, NULL};
static const FpType FP_U16 = {FP_TYPE_KIND_UNSIGNED, 2, 0, NULL, NULL};
static const FpType FP_U32 = {FP_TYPE_KIND_UNSIGNED, 4, 0, NULL, NULL};
static const FpType FP_U64 = {FP_TYPE_KIND_UNSIGNED, 8, 0, NULL, NULL};
static const FpType FP_I8 = {FP_TYPE_KIND_SIGNED, 1, 0, NULL, NULL};
static const FpType FP_I16 = {FP_TYPE_KIND_SIGNED, 2, 0, NULL, NULL};
static const FpType FP_I32 = {FP_TYPE_KIND_SIGNED, 4, 0, NULL, NULL};
static const FpType FP_I64 = {FP_TYPE_KIND_SIGNED, 8, 0, NULL, NULL};
static const FpType FP_FIXED = {FP_TYPE_KIND_FIXED, 8, 0, NULL, NULL};
static const FpType FP_ID = {FP_TYPE_KIND_ID, 8, 0, NULL, NULL};
static const FpType FP_VEC2 = {FP_TYPE_KIND_VEC2, 16, 0, NULL, NULL};
static const FpType FP_VEC3 = {FP_TYPE_KIND_VEC3, 24, 0, NULL, NULL};
static const FpType FP_ROT2 = {FP_TYPE_KIND_ROT2, 16, 0, NULL, NULL};
static const FpType FP_QUAT = {FP_TYPE_KIND_QUAT, 32, 0, NULL, NULL};
static const FpType FP_RNG = {FP_TYPE_KIND_UNSIGNED, 8, 0, NULL, NULL};

/// The number of elements of an array.
#define FP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// An `FpField`, as in `FP_FIELD(Player, score, FP_U32)`.
#define FP_FIELD(Struct, field, type) \
    {#field, offsetof(Struct, field), sizeof(((Struct *)0)->field), 0, &(type)}

/// An `FpField` that is an array of `type`.
#define FP_ARRAY_FIELD(Struct, field, type) \
    {#field, offsetof(Struct, field), sizeof(((Struct *)0)->field), \
     FP_COUNT(((Struct *)0)->field), &(type)}

/// The `FpType` of a struct, from an array of `FpField`.
#define FP_STRUCT(Struct, fields) {FP_TYPE_KIND_STRUCT, sizeof(Struct), FP_COUNT(fields), fields, NULL}

/// The `FpType` of an enum or an integer, from an array of `FpVariant`.
#define FP_ENUM(Enum, variants) {FP_TYPE_KIND_ENUM, sizeof(Enum), FP_COUNT(variants), NULL, variants}

#endif // FP_H
