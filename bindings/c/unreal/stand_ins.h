// As little of Unreal as the guide's actor needs to compile. The check includes it in place of
// Unreal's own headers.
#ifndef STAND_INS_H
#define STAND_INS_H

#define UCLASS()
#define UPROPERTY(specifiers)
#define GENERATED_BODY() using Super = AActor;
#define TEXT(literal) literal
#define UTF8_TO_TCHAR(text) text
#define UE_LOG(category, verbosity, ...) Log(__VA_ARGS__)

void Log(const char *Format, ...);

struct FVector {
    FVector(double X, double Y, double Z);
    FVector operator*(double Scale) const;
};

struct FPlatformTime {
    static double Seconds();
};

namespace EEndPlayReason {
enum Type : int;
}

struct AActor {
    struct {
        bool bCanEverTick;
    } PrimaryActorTick{};

    virtual ~AActor();
    virtual void BeginPlay();
    virtual void Tick(float DeltaSeconds);
    virtual void EndPlay(EEndPlayReason::Type Reason);
    bool SetActorLocation(const FVector &NewLocation);
};

#endif
