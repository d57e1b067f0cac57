// The "Stop at" field. A number counts once it is entered, and not while it is being typed.

export class StopField {
  tick?: number;
  private isEdited = false;

  constructor(input: HTMLInputElement, onEntered: (tick: number) => void) {
    const enter = () => {
      if (!this.isEdited) return;
      this.isEdited = false;
      if (input.value === "" || !input.reportValidity()) return;
      this.tick = input.valueAsNumber;
      onEntered(this.tick);
    };
    input.addEventListener("input", () => {
      this.tick = undefined;
      this.isEdited = true;
    });
    // There is no change event if the number ends up as it was.
    for (const type of ["change", "blur"]) input.addEventListener(type, enter);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && enter());
  }
}
