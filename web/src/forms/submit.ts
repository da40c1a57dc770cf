// A sandboxed frame, such as Owlbear's, never fires `submit`. Enter in a field still clicks the form's button.

/** The `click` listener of a form's own button. */
export const submits =
  (act: (form: HTMLFormElement) => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    const { form } = event.currentTarget as HTMLButtonElement;
    if (form?.reportValidity()) act(form);
  };
