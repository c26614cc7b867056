import { Component, type ReactNode } from "react";
import { Callout } from "./callout.tsx";

/** Keeps a fault in one part of the screen from blanking the rest. A new `key` tries again. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? (
      <Callout tone="error">This could not be shown: {error.message}</Callout>
    ) : (
      this.props.children
    );
  }
}
